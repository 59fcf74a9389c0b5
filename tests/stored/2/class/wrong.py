from grader import hookimpl


@hookimpl
def column_means(X):
    return X.mean(axis=0)


@hookimpl
def centre(X, means):
    return X - X.mean(axis=0)
