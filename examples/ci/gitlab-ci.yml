# Save as .gitlab-ci.yml in a PRIVATE project that holds the course.
# Set the CI/CD variable GRADER_URL to the grader's git URL with a tag or commit,
# in the form https://HOST/PATH.git@TAG.
# Under Settings > CI/CD > Job token permissions, tick "Allow Git push requests to the repository".
variables:
  ASSIGNMENT:
    value: ""
    description: The assignment; leave it empty to have it recognised

grade:
  image: python:3.15
  timeout: 1h
  resource_group: grade
  rules:
    - if: $CI_COMMIT_BRANCH && $CI_PIPELINE_SOURCE == "web"
    - if: $CI_COMMIT_BRANCH && $CI_PIPELINE_SOURCE == "push"
      changes: ["lms/**/*"]
  script:
    # Use the versions that made the handouts: NumPy draws each student's numbers.
    - >-
      pip install --quiet "git+${GRADER_URL:?Set the variable GRADER_URL}"
      numpy==2.4.6 matplotlib==3.11.2 pandas==3.1.2 scikit-learn==1.9.1 scipy==1.17.1
    - grader doctor
    - status=0
    - grader grade lms/export.zip --gradebook lms/gradebook.csv --quiet ${ASSIGNMENT:+--assignment "$ASSIGNMENT"} || status=$?
    - if [ "$status" -gt 1 ] || [ ! -f out/upload.csv ]; then exit 2; fi
    # Commit the record of this upload. A push with the job's token starts no pipeline.
    - mkdir -p decisions
    - git add --all decisions
    - |
      if ! git diff --cached --quiet; then
        git config user.name grader
        git config user.email grader@example.invalid
        git commit --quiet --no-verify --message "Record the upload"
        git pull --quiet --rebase --autostash "$CI_REPOSITORY_URL" "$CI_COMMIT_BRANCH"
        git push --quiet --no-verify "$CI_REPOSITORY_URL" "HEAD:refs/heads/$CI_COMMIT_BRANCH"
      fi
    - if [ "$status" -eq 1 ]; then exit 100; fi
  allow_failure:
    exit_codes: [100] # graded, but something needs attention; any other tool may fail with 1
  artifacts:
    when: always
    expire_in: 2 weeks
    paths: [out/]
    reports:
      junit: out/junit.xml
