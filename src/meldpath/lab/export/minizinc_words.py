"""MiniZinc's vocabulary."""

LONGEST_CHAIN = 50  # Its parser recurses on a + b + ..., so a longer sum is written as a list.

# The keywords, and the annotations and constants of its library, which share the variables' names.
RESERVED = (
    "ann|annotation|any|array|bool|case|constraint|default|diff|div|else|elseif|endif|enum|false"
    "|float|function|if|in|include|infinity|int|intersect|let|list|maximize|minimize|mod|not|of|op"
    "|opt|output|par|predicate|record|satisfy|set|solve|string|subset|superset|symdiff|test|then"
    "|true|tuple|type|union|var|variant_record|where|xor|show|show_cond"
    "|(activity|afc|ctx|mzn|outdomain|promise)_.*|indomain.*|.*_propagation|add_to_output"
    "|annotated_expression|(anti_)?first_fail|array_check_form|bounds|cache_result|complete"
    "|debug_mode|dom_w_deg|domain|domain_change_constraint|empty_annotation|impact|input_order"
    "|is_defined_var|is_reverse_map|largest|max_regret|maybe_partial|most_constrained|no_cse"
    "|no_output|occurrence|output_only|output_var|random|restart_none|smallest|var_is_introduced"
)

# CP-SAT's ways to branch.
ORDERS = {
    "CHOOSE_FIRST": "input_order",
    "CHOOSE_LOWEST_MIN": "smallest",
    "CHOOSE_HIGHEST_MAX": "largest",
    "CHOOSE_MIN_DOMAIN_SIZE": "first_fail",
    "CHOOSE_MAX_DOMAIN_SIZE": "anti_first_fail",
    "SELECT_MIN_VALUE": "indomain_min",
    "SELECT_MAX_VALUE": "indomain_max",
    "SELECT_LOWER_HALF": "indomain_split",
    "SELECT_UPPER_HALF": "indomain_reverse_split",
    "SELECT_MEDIAN_VALUE": "indomain_median",
    "SELECT_RANDOM_HALF": "indomain_split_random",
}
