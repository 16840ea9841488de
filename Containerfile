# buildah build --tag casino .
# BASE names an image of Debian 12.
ARG BASE=debian:12-slim

FROM $BASE AS python
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates python3 \
    && rm -rf /var/lib/apt/lists/*

FROM python AS build
RUN apt-get update && apt-get install -y --no-install-recommends python3-venv
COPY . /src
RUN python3 -m venv /opt/casino && /opt/casino/bin/pip install --constraint /src/requirements.txt /src

FROM python
COPY --from=build /opt/casino /opt/casino
RUN useradd --uid 10001 casino && install -d -m 700 -o casino -g casino /var/lib/casino
# A number, so that an orchestrator can tell that it is not root.
USER 10001
ENV PATH=/opt/casino/bin:$PATH CASINO_DATA_DIR=/var/lib/casino
# SQLite's file and any generated keys must outlive the container.
VOLUME /var/lib/casino
EXPOSE 8000
# Containers cannot see which cores the others have chosen.
CMD ["casino", "serve", "--host", "0.0.0.0", "--no-pin"]
