# Save as .gitlab-ci.yml in a PRIVATE project that holds the course.
# Set the CI/CD variable GRADER_URL to the grader's git URL with a tag or commit,
# in the form https://HOST/PATH.git@TAG.
variables:
  ASSIGNMENT:
    value: ""
    description: The assignment, if not the first in grader.yaml

grade:
  image: python:3.12
  timeout: 1h
  rules:
    - if: $CI_PIPELINE_SOURCE == "web"
    - if: $CI_PIPELINE_SOURCE == "push"
      changes: ["lms/**/*"]
  script:
    - pip install --quiet "git+${GRADER_URL:?Set the variable GRADER_URL}" matplotlib pandas scikit-learn scipy
    - grader doctor
    - grader grade lms/export.zip --gradebook lms/gradebook.csv --assignment "$ASSIGNMENT" --quiet
  allow_failure:
    exit_codes: [1] # graded, but something needs attention
  artifacts:
    when: always
    expire_in: 2 weeks
    paths: [out/]
    reports:
      junit: out/junit.xml
