FROM node:22-bookworm-slim AS node

FROM maven:3.9-eclipse-temurin-17 AS build
COPY --from=node /usr/local/bin/node /usr/local/bin/
COPY --from=node /usr/local/lib/node_modules/npm /usr/local/lib/node_modules/npm
RUN ln -s ../lib/node_modules/npm/bin/npm-cli.js /usr/local/bin/npm
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/root/.m2 mvn -B -q -Dmaven.test.skip -pl backend/server -am package

FROM eclipse-temurin:17-jre-noble
RUN apt-get update \
    && apt-get install --yes --no-install-recommends curl \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --no-create-home --home-dir /data tallyboard \
    && install --directory --owner tallyboard --mode 700 /data
COPY --from=build /source/backend/server/target/quarkus-app /opt/tallyboard/lib
COPY bin/tallyboard /opt/tallyboard/bin/

USER 10001
ENV TALLYBOARD_DATA=/data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=5s --timeout=3s --start-period=2m \
    CMD ["curl", "--fail", "--silent", "http://127.0.0.1:8080/q/health/ready"]
ENTRYPOINT ["/opt/tallyboard/bin/tallyboard"]
CMD ["serve", "--host", "0.0.0.0"]
