import shutil

import pytest

from kb.errors import KbError, UsageError
from kb.extract import load_extractor, model_id
from kb.extract.learned import folder


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(folder.MODEL_DIR, tmp_path / "モデル")


def test_a_models_id_follows_its_contents_not_its_place(copy):
    assert model_id("learned", copy) == model_id() != model_id("paper")
    (copy / folder.CALIBRATION).write_text("[1, 0, 0]")
    assert model_id("learned", copy) != model_id()


@pytest.mark.parametrize("method", ["learned", "paper"])
@pytest.mark.parametrize("use", [model_id, load_extractor])
def test_a_folder_without_a_model_is_named(tmp_path, method, use):
    with pytest.raises(KbError, match=f"{tmp_path.name} holds no model of the {method} method"):
        use(method, tmp_path)


@pytest.mark.parametrize("name", folder.FILES)
def test_a_file_cut_short_is_refused(copy, name):
    content = (copy / name).read_bytes()
    (copy / name).write_bytes(content[: len(content) // 2])
    with pytest.raises(KbError, match="the model is damaged"):
        load_extractor("learned", copy)


def test_an_unknown_method_is_wrong_usage():
    with pytest.raises(UsageError, match="learned or paper"):
        load_extractor("rules")


def test_the_shipped_model_is_under_30_mb():
    assert sum(path.stat().st_size for path in folder.MODEL_DIR.iterdir()) < 30e6
