# This image has never been built. From the repository's root: docker build -f build/docker/Dockerfile -t confdesk .
FROM node:22-slim AS build
WORKDIR /source
COPY . .
RUN npm run build

FROM node:22-slim
COPY --from=build /source/dist /opt/confdesk
RUN ln -s /opt/confdesk/cli.js /usr/local/bin/confdesk && install -d -o node -g node /data
USER node
# Makes /data/confdesk the data folder, also for commands that `docker exec` runs.
ENV XDG_DATA_HOME=/data
VOLUME /data
EXPOSE 8848 9848
HEALTHCHECK --interval=5s --timeout=3s \
  CMD ["node", "-e", "fetch('http://127.0.0.1:8848/nacos/actuator/health/readiness').then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["confdesk"]
# Trusts nobody: the first start prints an account. compose.yaml trusts its own network instead.
CMD ["serve", "--host", "0.0.0.0"]
