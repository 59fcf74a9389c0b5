from grader.authoring import mistake


@mistake("centre", "You use the means of X itself. Use the ones that you are given.")
def own_means(X, means):
    return X - X.mean(axis=0)
