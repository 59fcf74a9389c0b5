name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        target: [test, test-lowest]
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: constraints.txt
      - run: make ${{ matrix.target }}

  student:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Build the student kit and install it in the course's place
        run: |
          python -m pip install -c constraints.txt .
          grader release --out kit
          python -m pip uninstall -y ml-course
          python -m pip install ./kit
      - name: Work as a student
        working-directory: kit
        run: |
          grader list
          grader show project1
          rm project1.py
          grader start project1
          grader check project1.py --if-started

          cp ../docs/examples/project1.py project1.py
          status=0
          grader check project1.py > report.txt || status=$?
          test "$status" -eq 1
          grep Diagnosis report.txt

          cp ../solutions/project1_regression/reference.py project1.py
          grader check project1.py
          grader debug project1.py
          grader demo project1
          sample=assignments/project1_regression/sample
          grader run project1 2 3 $sample/X_train.csv $sample/y_train.csv $sample/X_test.csv
          pytest -q
