"""How much response a message draws, which is not how far it persuades.

The logarithm of the response is the sum of the message's appeal to people's concerns and of the
draw of its wording. Past tests, where there are any, add a fitted term to the draw.
"""
