from grader.authoring import mistake


@mistake("with_rate", "You divide the area by the rent.")
def upside_down(flats):
    return flats.assign(rate=flats["area"] / flats["rent"])
