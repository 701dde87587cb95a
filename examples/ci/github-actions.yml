# Save as .github/workflows/grade.yml in a PRIVATE repository that holds the course.
# Set the repository variable GRADER_URL to the grader's git URL with a tag or commit,
# in the form https://HOST/PATH.git@TAG.
name: Grade

on:
  push:
    paths: ["lms/**"]
  workflow_dispatch:
    inputs:
      assignment:
        description: The assignment, if not the first in grader.yaml
        required: false

permissions:
  contents: read

jobs:
  grade:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          lfs: true
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Install the grader, and what the students' code may import
        env:
          GRADER_URL: ${{ vars.GRADER_URL }}
        run: pip install --quiet "git+${GRADER_URL:?Set the variable GRADER_URL}" matplotlib pandas scikit-learn scipy
      - name: Check the sandbox
        run: grader doctor
      - name: Grade
        env:
          ASSIGNMENT: ${{ inputs.assignment }}
        run: grader grade lms/export.zip --gradebook lms/gradebook.csv --assignment "$ASSIGNMENT" --quiet
      - name: Show the summary
        if: ${{ !cancelled() && hashFiles('out/summary.md') != '' }}
        run: cat out/summary.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: grades
          path: out/
          retention-days: 14
