FROM rust:1.95-bookworm AS build
WORKDIR /build
COPY . .
RUN cargo build --release --locked

# The TLS roots, SQLite and the fonts are all inside the binary.
FROM debian:bookworm-slim
RUN useradd --system --uid 10001 clothesline && install -d -o clothesline /data
COPY --from=build /build/target/release/clothesline /usr/local/bin/
USER clothesline
WORKDIR /data
VOLUME /data
ENV DATABASE_URL=sqlite:///data/clothesline.db
ENTRYPOINT ["clothesline"]
