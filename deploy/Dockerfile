# From the repository's root: docker build --file deploy/Dockerfile --tag playhall .
FROM python:3.11-slim AS build
COPY . /source
# The wheel's build fetches Node for itself, to copy the browser's libraries in.
RUN python -m venv /opt/playhall && /opt/playhall/bin/pip install --no-cache-dir '/source[cluster]'

FROM python:3.11-slim
RUN useradd --system --uid 999 playhall && install -d -o playhall -m 0700 /data
COPY --from=build /opt/playhall /opt/playhall
ENV PATH=/opt/playhall/bin:$PATH PLAYHALL_DATA_DIR=/data
USER playhall
VOLUME /data
EXPOSE 5000
HEALTHCHECK --interval=10s --start-period=30s CMD \
  ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:5000/healthz', timeout=8)"]
CMD ["playhall", "serve", "--host", "0.0.0.0"]
