# For hosts that cannot confine student code themselves, such as macOS and Windows.
FROM python:3.15-slim

RUN apt-get update \
    && apt-get install -y --no-install-recommends libseccomp2 \
    && rm -rf /var/lib/apt/lists/*

# Add whatever else your students import.
ARG LIBRARIES="matplotlib pandas scikit-learn scipy"
COPY . /source
RUN pip install --no-cache-dir /source $LIBRARIES && rm -rf /source

WORKDIR /course
ENTRYPOINT ["grader"]
