"""From the judge's mentions, sentence by sentence, to the entities of whole documents."""
