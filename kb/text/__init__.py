"""Japanese text: normalising, sentences, tokens and noun n-grams, with offsets kept."""
