# From the top of the checkout: docker build -f deploy/Dockerfile -t solitaire-race .

FROM python:3.13-slim AS build
WORKDIR /source
RUN python -m venv --without-pip /opt/solitaire-race
COPY . .
RUN pip --python /opt/solitaire-race/bin/python install --no-cache-dir \
    --constraint scripts/pins/serve.txt .

FROM python:3.13-slim
RUN useradd --uid 10001 --no-create-home race && install -d -o race -g race /data
COPY --from=build /opt/solitaire-race /opt/solitaire-race
# The embedded store lives under /data. RACE_DATA stays unset, so that RACE_REDIS may be given.
ENV PATH=/opt/solitaire-race/bin:$PATH XDG_DATA_HOME=/data RACE_HOST=0.0.0.0 PYTHONUNBUFFERED=1
USER 10001
VOLUME /data
EXPOSE 8765
HEALTHCHECK --interval=10s --timeout=5s --start-period=20s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8765/readyz')"]
ENTRYPOINT ["race-server"]
CMD ["serve"]
