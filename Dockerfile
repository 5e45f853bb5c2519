FROM python:3.13-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY bot bot
COPY migrations migrations
RUN python -m venv /opt/alehouse \
    && /opt/alehouse/bin/pip install --no-cache-dir --constraint constraints.txt ".[postgres]"

FROM python:3.13-slim
RUN useradd --uid 10001 --no-create-home alehouse \
    && install -d -o alehouse -g alehouse /data
COPY --from=build /opt/alehouse /opt/alehouse
ENV PATH="/opt/alehouse/bin:$PATH" PYTHONUNBUFFERED=1
USER 10001
# The database, its backups and an optional config.toml all live here.
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s CMD ["alehouse", "health"]
ENTRYPOINT ["alehouse"]
CMD ["run"]
