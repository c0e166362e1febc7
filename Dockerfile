FROM node:24-slim AS build
WORKDIR /app
COPY . .
RUN npm ci --ignore-scripts --no-audit --no-fund
RUN npm run build
# Copies keep the line endings and the modes of the clone, which may have been made on Windows or under a strict umask.
RUN sed -i 's/\r$//' bin/mannerly.js && chmod -R a+rX package.json bin examples prisma dist && chmod a+x bin/mannerly.js

FROM node:24-slim AS dependencies
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --omit=dev --omit=optional --ignore-scripts --no-audit --no-fund

FROM node:24-slim
WORKDIR /app
COPY --from=dependencies /app/node_modules node_modules
COPY --from=build /app/package.json ./
COPY --from=build /app/bin bin
COPY --from=build /app/examples examples
COPY --from=build /app/prisma/migrations prisma/migrations
COPY --from=build /app/dist dist
RUN ln -s /app/bin/mannerly.js /usr/local/bin/mannerly && install -d -o node -g node /data
ENV NODE_ENV=production HOST=0.0.0.0 MANNERLY_DATA_DIR=/data
USER node
EXPOSE 3000
ENTRYPOINT ["mannerly"]
CMD ["start"]
