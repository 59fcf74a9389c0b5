from grader import hookimpl


@hookimpl
def column_means(X):
    print("shape", X.shape)
    return X.mean(axis=2)


@hookimpl
def centre(X, means):
    return X - means
