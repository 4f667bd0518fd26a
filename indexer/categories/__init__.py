"""Papers and verdicts to categories with probabilities. Knows no engine."""
