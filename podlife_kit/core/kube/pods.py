"""Tests on a row of the pods' table."""

import polars as pl

from podlife_kit.core.kube.reasons import FAILED, IS_REJECTION, REJECTED_UNDER_PRESSURE

# Where the data has no uid, the kit makes one with a colon in it, such as `name:shop/web-0`.
HAS_REAL_UID = pl.col("uid").str.contains("^[^:]+$").fill_null(False)

# Each release adds reasons for a kubelet to refuse a pod, so the message decides too. It opens with
# "Pod was rejected: ", and before 1.26 with "Pod ".
IS_REJECTED = (
    pl.col("reason").str.contains(IS_REJECTION)
    | (pl.col("reason").is_not_null() & pl.col("message").str.contains(REJECTED_UNDER_PRESSURE))
    | ((pl.col("phase") == "Failed") & ~pl.col("reason").is_in(FAILED) & pl.col("message").str.starts_with("Pod "))
).fill_null(False)
