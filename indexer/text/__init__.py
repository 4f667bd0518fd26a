"""Words, sentences and phrases, read in the same way as the engine reads them."""
