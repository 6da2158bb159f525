# Any image with Python 3.11 or newer will do.
ARG BASE_IMAGE=docker.io/library/python:3.13-slim

FROM ${BASE_IMAGE} AS build
ENV PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_NO_CACHE_DIR=1
WORKDIR /source
# The pins come first, so that a change to the code does not install them again.
COPY requirements.txt ./
RUN python3 -m venv /opt/takkart && /opt/takkart/bin/pip install --no-deps -r requirements.txt
COPY . ./
RUN /opt/takkart/bin/pip install --no-deps . \
    && /opt/takkart/bin/pip uninstall --yes pip \
    && chmod -R a+rX /opt/takkart

FROM ${BASE_IMAGE}
RUN useradd --uid 10001 --user-group --no-create-home --shell /usr/sbin/nologin takkart \
    && install -d -o takkart -g takkart -m 700 /data
COPY --from=build /opt/takkart /opt/takkart
# `container` tells the server that phones cannot reach its own address, and that /data lasts only
# if a disk is mounted there.
ENV PATH=/opt/takkart/bin:$PATH TAKKART_DATA_DIR=/data container=takkart
USER 10001:10001
# The server and this check both follow PORT, where a platform sets it.
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=15s \
    CMD ["python3", "-c", "import http.client as h, os; port = os.environ.get('PORT', '').strip() or 8000; c = h.HTTPConnection('127.0.0.1', int(port)); c.request('GET', '/readyz'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["takkart", "serve"]
