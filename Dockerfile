FROM python:3.14-slim
COPY . /src
RUN pip install --no-cache-dir -c /src/constraints.txt "/src[postgres]" \
    && useradd --uid 10001 gofish \
    && install -d -o gofish -m 700 /data
USER gofish
# The default database, gofish.db, is made in the working directory.
WORKDIR /data
VOLUME /data
# The shell gives the default, since an empty line in --env-file would override an ENV.
HEALTHCHECK --start-period=30s CMD port=$(echo "${HEALTH_PORT##*:}" | tr -cd 0-9); \
    python -c "import urllib.request as r; r.urlopen('http://127.0.0.1:${port:-8080}/healthz')"
CMD ["sh", "-c", "HEALTH_PORT=${HEALTH_PORT:-8080} exec gofish-bot"]
