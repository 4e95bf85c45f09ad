# Grades each push. GitHub Classroom looks for this file's, this workflow's and this job's names.
name: Autograding Tests
on: [push, repository_dispatch, workflow_dispatch]
permissions:
  actions: read
  checks: write
  contents: read
jobs:
  run-autograding-tests:
    if: github.actor != 'github-classroom[bot]'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Install gridsoccer
        run: |
          python3 -m venv /opt/gridsoccer
          /opt/gridsoccer/bin/pip install --quiet .github/grading/gridsoccer-*.whl --requirement .github/grading/requirements.txt
      - name: Grade
        id: grade
        run: sudo env "PATH=/opt/gridsoccer/bin:$PATH" bash .github/grading/grade.sh "$RUNNER_TEMP/results" "$GITHUB_OUTPUT"
      - uses: actions/upload-artifact@v4
        with:
          name: feedback
          path: ${{ runner.temp }}/results/feedback
      - uses: classroom-resources/autograding-grading-reporter@v1
        env:
          GRADE_RESULTS: ${{ steps.grade.outputs.result }}
        with:
          runners: grade
