FROM node:24-bookworm-slim AS build
WORKDIR /build
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:24-bookworm-slim
RUN apt-get update \
  && apt-get install --yes --no-install-recommends ffmpeg tini \
  && rm -rf /var/lib/apt/lists/*
WORKDIR /opt/skywave
COPY --from=build /build/node_modules node_modules
COPY --from=build /build/package.json package.json
COPY --from=build /build/cli/launcher cli/launcher
COPY --from=build /build/dist dist
# A new volume takes its owner from the folder that it covers.
RUN chmod +x cli/launcher/skywave.mjs \
  && ln -s /opt/skywave/cli/launcher/skywave.mjs /usr/local/bin/skywave \
  && install -d -o node -g node -m 700 /var/lib/skywave /var/backups/skywave

# The image's "node" user, by number so that Kubernetes can tell that it is not root.
USER 1000:1000
WORKDIR /var/lib/skywave
VOLUME /var/lib/skywave
ENV NODE_ENV=production HOST=0.0.0.0 DATA_DIR=/var/lib/skywave/data
EXPOSE 4321 8000

# A worker has no port unless it is given MONITOR_PORT.
HEALTHCHECK --interval=15s --timeout=10s --start-period=2m \
  CMD ["node", "--eval", "fetch(`http://127.0.0.1:${process.env.MONITOR_PORT || process.env.PORT || 4321}/api/health`).then(({ ok }) => process.exit(ok ? 0 : 1), () => process.exit(1))"]

# Process 1 ignores a signal that it has no handler for, as Node has none while it starts.
ENTRYPOINT ["tini", "--", "skywave"]
CMD ["serve"]
