FROM python:3.11-slim

COPY . /source
RUN pip install --no-cache-dir /source

# Mount a volume at /data: a new one takes this folder's owner. There is no VOLUME line, as Railway refuses those.
RUN useradd --uid 1000 stars && install -d -o stars -g stars -m 700 /data
USER stars
WORKDIR /data
ENV STARS_DATABASE=/data/stars.db

CMD ["when-stars-align", "run"]
