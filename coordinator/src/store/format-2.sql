-- Format 2 adds the games that rooms make. Their `created` entry has the reserved seats as its private
-- bytes, which a reader of format 1 would pass over.
ALTER TABLE games ADD COLUMN listed INTEGER NOT NULL DEFAULT 1;
