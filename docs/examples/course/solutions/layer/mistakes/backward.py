from grader.authoring import mistake

from .. import reference


@mistake("backward", "You leave out the derivative of tanh.")
def linear(dout, cache):
    return dout @ cache["w"].T, cache["x"].T @ dout


@mistake("backward", "You average dw over the rows. dout already holds any such factor.")
def averaged(dout, cache):
    dx, dw = reference.backward(dout, cache)
    return dx, dw / len(dout)
