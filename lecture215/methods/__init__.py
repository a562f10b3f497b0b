"""Neighbours, kernels and their relatives as plain functions: arrays in, arrays out.

Legend: x holds n training points and `query` m points to predict at, each with d features; y is one
value per row of x; k counts neighbours; h is a bandwidth. Rows are numbered from 0. Bad input raises
a ValueError that names the cause and the row.
"""

lazy from .components import neighbourhood_components
lazy from .knn import knn_classify, knn_means, knn_regress, knn_weights, vote_shares
lazy from .linear import logistic_scores, ridge, ridge_weights, sigmoid
lazy from .local import effective_count, local_polynomial, local_weights
lazy from .prototypes import hart_condense, wilson_edit
lazy from .scaling import standardise
lazy from .search import farthest, nearest
lazy from .shortcuts import counted_search, hash_candidates
lazy from .validation import accuracy, loo_refit, loo_shortcut, mse, precision, recall

__all__ = [
    "accuracy",
    "counted_search",
    "effective_count",
    "farthest",
    "hart_condense",
    "hash_candidates",
    "knn_classify",
    "knn_means",
    "knn_regress",
    "knn_weights",
    "local_polynomial",
    "local_weights",
    "logistic_scores",
    "loo_refit",
    "loo_shortcut",
    "mse",
    "nearest",
    "neighbourhood_components",
    "precision",
    "recall",
    "ridge",
    "ridge_weights",
    "sigmoid",
    "standardise",
    "vote_shares",
    "wilson_edit",
]
