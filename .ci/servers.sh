# Throw-away servers for .ci/run, on free loopback ports. They are stopped when the shell that sourced this exits.

install_missing() {
  local packages=() sudo=()
  compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null || packages+=(postgresql)
  for program in redis-server pgbouncer openssl docker-compose chromium; do
    PATH=$PATH:/usr/sbin command -v "$program" >/dev/null || packages+=("$program")
  done
  ((${#packages[@]})) || return 0

  ((EUID == 0)) || sudo=(sudo)
  "${sudo[@]}" apt-get update -qq
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}"
}

free_port() {
  node -e "const s = net.createServer().listen(0, '127.0.0.1', () => {
    process.stdout.write(String(s.address().port));
    s.close();
  })"
}

# Postgres refuses to run as root.
postgres_tool() {
  local tools=(/usr/lib/postgresql/*/bin) as=()
  ((EUID != 0)) || as=(runuser -u postgres --)
  (cd "$servers" && "${as[@]}" "${tools[-1]}/$1" -D "$servers/postgres" "${@:2}")
}

stop_servers() {
  [ -z "${redis_pid:-}" ] || kill "$redis_pid" || true
  postgres_tool pg_ctl stop --mode=immediate --silent || true
  rm -rf "$servers"
}

start_servers() {
  local port
  servers=$(mktemp -d /tmp/mannerly-ci.XXXXXX)
  ((EUID != 0)) || chown postgres "$servers"
  trap stop_servers EXIT

  port=$(free_port)
  postgres_tool initdb --username=postgres --auth=trust --encoding=UTF8 --locale=C.UTF-8 --no-sync >/dev/null
  postgres_tool pg_ctl start --wait --silent --log="$servers/postgres.log" \
    -o "-p $port -k $servers -c listen_addresses=127.0.0.1 -c max_connections=300 -c fsync=off"
  export TEST_DATABASE_URL=postgres://postgres@127.0.0.1:$port/postgres

  port=$(free_port)
  redis-server --bind 127.0.0.1 --port "$port" --dir "$servers" --save '' --maxmemory-policy noeviction >/dev/null &
  redis_pid=$!
  timeout 30 sh -c "until redis-cli -p $port ping >/dev/null 2>&1; do sleep 0.1; done"
  export TEST_REDIS_URL=redis://127.0.0.1:$port
}
