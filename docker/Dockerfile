FROM python:3.14.8-slim-trixie AS python

FROM python AS build
WORKDIR /source
COPY . .
# Every dependency has a wheel, so no compiler is needed. The last line undoes a checkout's strict umask.
RUN python -m venv --without-pip /opt/litgrove \
    && pip --python /opt/litgrove/bin/python install --no-cache-dir --only-binary :all: . \
    && find /opt/litgrove/lib/*/site-packages/scipy /opt/litgrove/lib/*/site-packages/sklearn \
        -type d -name tests -prune -exec rm -r {} + \
    && cp docker/accounts.py docker/role.json /opt/litgrove \
    && chmod -R a+rX /opt/litgrove

FROM python
RUN useradd --uid 10001 --create-home litgrove && install -d -o litgrove -g litgrove /library
COPY --from=build /opt/litgrove /opt/litgrove
# Who can reach the site is decided by where its port is published.
ENV PATH=/opt/litgrove/bin:$PATH LITGROVE_SITE_HOST=0.0.0.0
USER 10001
WORKDIR /library
VOLUME /library
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=10s --start-period=5m \
    CMD ["python", "-c", "import urllib3; assert urllib3.request('GET', 'http://127.0.0.1:8000/health').status == 200"]
ENTRYPOINT ["litgrove"]
CMD ["serve"]
