-- What each effect, and each company, is about, in the words that have a vector.

-- An n-gram that holds no other is a word. One that the vectors lack is taken to be very rare.
CREATE TEMP TABLE subjects AS
SELECT id, arg_max(word, (named, rarity, word)) AS subject, max(rarity) AS rarest, exact_sum(rarity ** 2) AS mass,
       list_sort(coalesce(list(number) FILTER (number IS NOT NULL), [])) AS words
FROM (
    SELECT id, word, number, coalesce(weight, 6)::DOUBLE AS rarity, contains(named, word) AS named
    FROM (
        SELECT id, array_to_string([e.subject FOR e IN effect_events], ' ') AS named,
               unnest([n FOR n IN effect_ngrams IF len([m FOR m IN effect_ngrams IF contains(n, m)]) = 1]) AS word
        FROM pairs
    ) LEFT JOIN words USING (word)
)
GROUP BY id
HAVING rarest > 0.7;  -- in words that half of all companies use, an effect names nothing concrete

CREATE TEMP TABLE company_words AS
SELECT company, list_sort(coalesce(words, [])) AS words
FROM (SELECT DISTINCT company FROM filers)
LEFT JOIN (
    SELECT company, list(number) AS words FROM company_terms JOIN words ON term = hash(word)
    WHERE spread_frequency > 2 AND weight > 1 GROUP BY company
) USING (company);
