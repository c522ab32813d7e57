# From the top of the repository: docker build --file deploy/Dockerfile --tag broadside .
FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo build --profile dist --locked

FROM debian:bookworm-slim
COPY --from=build /source/target/dist/broadside /usr/local/bin/broadside
RUN useradd --system broadside && install --directory --owner broadside --mode 700 /data
USER broadside
ENV BROADSIDE_LISTEN=0.0.0.0:7465 BROADSIDE_DATA=/data
VOLUME /data
EXPOSE 7465
ENTRYPOINT ["broadside"]
CMD ["serve"]
