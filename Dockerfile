FROM node:26-trixie-slim AS build
WORKDIR /opt/dropwright
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts --no-audit --no-fund && chmod +x dist/cli/main.js

FROM node:26-trixie-slim
COPY --from=build /opt/dropwright /opt/dropwright
RUN ln -s /opt/dropwright/dist/cli/main.js /usr/local/bin/dropwright && install -d -o node -g node /data
# The image's "node" user. Kubernetes can verify runAsNonRoot only for a numeric id.
USER 1000:1000
# Commands read ./configs by default, and the ledger is in configs/.dropwright.
WORKDIR /data
VOLUME /data
HEALTHCHECK --timeout=10s --start-period=1m CMD ["dropwright", "status"]
ENTRYPOINT ["dropwright"]
CMD ["run"]
