# Save as .github/workflows/grade.yml in a PRIVATE repository that holds the course.
# Set the repository variable GRADER_URL to the grader's git URL with a tag or commit,
# in the form https://HOST/PATH.git@TAG.
name: Grade

on:
  push:
    branches: ["**"]
    paths: ["lms/**"]
  workflow_dispatch:
    inputs:
      assignment:
        description: The assignment; leave it empty to have it recognised
        required: false

permissions:
  contents: read

concurrency: grade-${{ github.ref }}

jobs:
  grade:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    outputs:
      changed: ${{ steps.decisions.outputs.changed }}
    steps:
      - uses: actions/checkout@v6
        with:
          lfs: true
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.15"
      - name: Install the grader, and what the students' code may import
        env:
          GRADER_URL: ${{ vars.GRADER_URL }}
        # Use the versions that made the handouts: NumPy draws each student's numbers.
        run: >-
          pip install --quiet "git+${GRADER_URL:?Set the variable GRADER_URL}"
          numpy==2.4.6 matplotlib==3.11.2 pandas==3.1.2 scikit-learn==1.9.1 scipy==1.17.1
      - name: Check the sandbox
        run: grader doctor
      - name: Grade
        env:
          ASSIGNMENT: ${{ inputs.assignment }}
        run: grader grade lms/export.zip --gradebook lms/gradebook.csv --quiet ${ASSIGNMENT:+--assignment "$ASSIGNMENT"}
      - name: Show the summary
        if: ${{ !cancelled() && hashFiles('out/summary.md') != '' }}
        run: cat out/summary.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: grades
          path: out/
          retention-days: 14
      - name: Collect the record of this upload
        id: decisions
        if: ${{ !cancelled() && hashFiles('out/upload.csv') != '' }}
        run: |
          mkdir -p decisions
          git add --all decisions
          git diff --cached --binary -- decisions > decisions.patch
          if [ -s decisions.patch ]; then echo changed=true >> "$GITHUB_OUTPUT"; fi
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() && steps.decisions.outputs.changed }}
        with:
          name: decisions
          path: decisions.patch
          retention-days: 14

  # Only this job may write, and it runs no student's code. Its push starts no workflow.
  record:
    needs: grade
    if: ${{ !cancelled() && needs.grade.outputs.changed }}
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v8
        with:
          name: decisions
      - name: Commit decisions/
        run: |
          git config user.name grader
          git config user.email grader@example.invalid
          git apply --index --include='decisions/*' decisions.patch
          git commit --quiet --message "Record the upload"
          git pull --quiet --rebase origin "$GITHUB_REF"
          git push --quiet origin "HEAD:$GITHUB_REF"
