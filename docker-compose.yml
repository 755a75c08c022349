# Neo4j Community for `kb`, reachable from this machine only. Copy .env.example to .env, then:
#   docker compose up --wait
services:
  neo4j:
    image: neo4j:5.26-community
    restart: unless-stopped
    ports:
      - 127.0.0.1:7474:7474 # Browser
      - 127.0.0.1:7687:7687 # Bolt
    volumes:
      - neo4j-data:/data
    # Not env_file: the image takes every NEO4J_ variable for a setting, and refuses unknown ones.
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?set it in .env, as .env.example shows}
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_server_memory_heap_max__size: 2g
      NEO4J_server_memory_pagecache_size: 2g
      NEO4J_db_tx__log_rotation_retention__policy: keep_none
    healthcheck:
      test: [CMD, wget, --quiet, --output-document=/dev/null, "http://127.0.0.1:7474"]
      interval: 5s
      timeout: 5s
      retries: 12
      start_period: 60s
    stop_grace_period: 2m

volumes:
  neo4j-data:
