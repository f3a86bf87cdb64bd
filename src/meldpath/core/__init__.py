"""The vocabulary: tiles, hands, boards, rules, results, their notation, and the referee."""
