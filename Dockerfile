FROM python:3.13-slim
COPY . /src
RUN pip install --no-cache-dir -c /src/constraints.txt "/src[postgres]" \
    && useradd --uid 10001 gofish \
    && install -d -o gofish -m 700 /data
USER gofish
# The default database, gofish.db, is made in the working directory.
WORKDIR /data
VOLUME /data
CMD ["gofish-bot"]
