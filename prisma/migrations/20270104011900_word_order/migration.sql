-- In byte order, the words that begin alike lie together in the index, whatever the database's language.
ALTER TABLE search_words ALTER COLUMN word TYPE text COLLATE "C";
