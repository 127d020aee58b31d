"""What else a chat model can be asked to be, beside a judge and a writer."""
