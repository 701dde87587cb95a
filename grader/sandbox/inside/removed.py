"""Recognises the error of code that was written for an older version of a library."""

import re
from types import FrameType, ModuleType

# What each had, by its class's or module's name. NumPy lists most of its own.
_ATTRIBUTES = {
    "numpy": "trapz in1d row_stack",
    "numpy.ndarray": "ptp itemset newbyteorder tostring",
    "pandas": "np datetime value_counts Panel Int64Index Float64Index UInt64Index read_gbq"
    " rolling_mean rolling_std SparseArray SparseDataFrame scatter_matrix",
    "pandas.NDFrame": "append iteritems ix as_matrix get_values get_value set_value mad tshift"
    " slice_shift swapaxes pad backfill first last bool",
    "pandas.DataFrame": "applymap lookup from_items from_csv",
    "pandas.Series": "is_monotonic ravel view nonzero ptp",
    "pandas.Index": "is_monotonic is_numeric is_integer is_floating is_object format get_value",
    "pandas.DatetimeIndex": "week weekofyear weekday_name",
    "pandas.DatetimeProperties": "week weekofyear weekday_name",
    "pandas.GroupBy": "mad pad backfill fillna dtypes grouper",
    "pandas.Resampler": "pad backfill fillna",
    "pandas.Styler": "applymap render hide_index hide_columns set_precision",
    "pandas.ExcelWriter": "save",
    "scipy": "array arange linspace zeros ones mean sqrt exp log pi sin cos dot rand randn interp",
    "scipy.integrate": "simps trapz cumtrapz romberg quadrature",
    "scipy.misc": "derivative central_diff_weights face ascent comb factorial imread imresize",
    "scipy.stats": "binom_test itemfreq median_absolute_deviation chisqprob",
    "scipy.linalg": "pinv2 tri tril triu kron",
    "scipy.signal": "cwt ricker morlet gaussian hann hanning hamming blackman tukey kaiser",
    "scipy.special": "sph_harm lpmn lpn btdtr",
    "scipy._spbase": "A H asfptype getrow getcol getnnz",
    "sklearn.datasets": "load_boston fetch_mldata",
    "sklearn.metrics": "plot_confusion_matrix plot_roc_curve plot_precision_recall_curve"
    " jaccard_similarity_score",
    "sklearn.preprocessing": "Imputer",
    "sklearn.BaseEstimator": "get_feature_names n_features_ grid_scores_ base_estimator_",
    "torch": "rfft irfft gels btrifact gesv potrf",
    "torch._BaseDataLoaderIter": "next",
}
# By library: a pattern for a function's qualified name, and the keywords that it took.
_KEYWORDS = {
    "numpy": {
        "histogram.*": "normed",
        "reshape": "newshape",
        ".*(percent|quant)ile": "interpolation",
    },
    "pandas": {
        ".*fillna": "method downcast",
        ".*replace": "method limit",
        ".*(groupby|rolling|expanding|ewm|resample)": "axis squeeze base loffset kind",
        "read_(csv|table|excel)": "squeeze error_bad_lines warn_bad_lines delim_whitespace prefix"
        " date_parser infer_datetime_format keep_date_col mangle_dupe_cols verbose",
        "to_datetime": "infer_datetime_format",
        ".*to_csv": "line_terminator",
        ".*describe": "datetime_is_numeric",
        ".*date_range": "closed",
        ".*(set_axis|_categories)": "inplace",
        ".*(sum|mean|median|min|max|count|std|var)": "level",
    },
    "scipy": {
        "b?i?cg.*|l?gmres|minres": "tol",
        "simpson": "even",
        "eigh": "eigvals turbo",
        "solve": "sym_pos",
    },
    "sklearn": {
        "OneHotEncoder.*": "sparse categorical_features",
        "(root_)?mean_squared(_log)?_error": "squared",
        "(Linear|Ridge|Lasso|Elastic).*": "normalize",
        "LogisticRegression.*": "multi_class penalty",
        "(AdaBoost|Bagging|Calibrated).*": "base_estimator algorithm",
        "AgglomerativeClustering.*": "affinity",
        "KMeans.*": "n_jobs precompute_distances",
        "TSNE.*": "n_iter",
    },
    "torch": {".*(LR|LROnPlateau|Restarts).__init__": "verbose"},
}
_LIBRARIES = ("numpy", "pandas", "scipy", "sklearn", "torch")
_UNEXPECTED = re.compile(r"(?:([\w.]+)\(\) )?got an unexpected keyword argument '(\w+)'")
_SAYS_SO = re.compile(
    r"(?i)no longer (supported|allowed|accept)|(was|been|is now) removed"
    r"|Invalid frequency: \d*([HTSLUN]|[AMQY]|AS|BM)\b"
    r"|'(max_features|loss|criterion|penalty|algorithm)' parameter .* Got "
    r"'(auto|log|ls|lad|mse|mae|deviance|squared_loss|none|full)'"
)


def removed_interface(error: BaseException, frame: FrameType) -> str | None:
    """Its name, or "" if that is not known. `frame` is where the error was raised."""
    library = str(frame.f_globals.get("__name__")).partition(".")[0]
    if isinstance(error, AttributeError) and error.name:
        for owner in _names_of(error.obj):
            if error.name in _ATTRIBUTES.get(owner, "").split():
                return f"{owner}.{error.name}" if isinstance(error.obj, ModuleType) else error.name
    if isinstance(error, TypeError) and (found := _UNEXPECTED.search(str(error))):
        function, keyword = found[1] or _checked_function(frame), found[2]
        for patterns in _KEYWORDS.values():
            for pattern, keywords in patterns.items():
                if keyword in keywords.split() and re.fullmatch(pattern, function):
                    return f"{keyword}="
    if library not in _LIBRARIES:
        return None
    if isinstance(error, KeyError):
        return f"[{error.args[0]}]" if _was_a_position(error) else None
    return "" if _SAYS_SO.search(str(error)[:2000]) else None


def _names_of(owner: object) -> list[str]:
    if isinstance(owner, ModuleType):
        return [owner.__name__]
    kinds = (owner if isinstance(owner, type) else type(owner)).__mro__
    return [f"{kind.__module__.partition('.')[0]}.{kind.__name__}" for kind in kinds]


def _checked_function(frame: FrameType | None) -> str:
    """scikit-learn binds a function's arguments itself, and its error names no function."""
    while frame and not str(frame.f_globals.get("__name__")).startswith("sklearn"):
        frame = frame.f_back
    return str(getattr(frame and frame.f_locals.get("func"), "__name__", ""))


def _was_a_position(error: KeyError) -> bool:
    """`series[0]` was the first item of a Series whose labels are not numbers."""
    trace = error.__traceback__
    while trace is not None and trace.tb_frame.f_code.co_qualname != "Series.__getitem__":
        trace = trace.tb_next
    if trace is None:
        return False
    series, key = (trace.tb_frame.f_locals[name] for name in ("self", "key"))
    is_inside = hasattr(key, "__index__") and -len(series) <= key < len(series)
    return is_inside and series.index.dtype.kind not in "iuf"
