"""How far a post spreads: reading cascades, forecasting their counts, and scoring that."""
