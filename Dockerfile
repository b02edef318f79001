FROM python:3.11-slim

COPY . /source
RUN pip install --no-cache-dir /source

# Mount a volume at /data. A new Docker volume takes this folder's owner.
RUN useradd --uid 1000 stars && install -d -o stars -g stars -m 700 /data
USER stars
WORKDIR /data
ENV STARS_DATABASE=/data/stars.db

CMD ["when-stars-align", "run"]
