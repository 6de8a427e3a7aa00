FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/seapost && /opt/seapost/bin/pip install --no-cache-dir -c constraints.txt .

FROM python:3.11-slim
RUN useradd --uid 10001 --home-dir /data --shell /usr/sbin/nologin seapost \
    && install -d -o seapost -g seapost -m 700 /data
COPY --from=build /opt/seapost /opt/seapost
ENV PATH=/opt/seapost/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    SEAPOST_HOME=/data \
    SEAPOST_LOG_FORMAT=json \
    SEAPOST_LOG_LEVEL=info
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000 8025
HEALTHCHECK --start-period=60s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz/worker', timeout=5)"]
ENTRYPOINT ["seapost"]
CMD ["up", "--host", "0.0.0.0"]
