"""The seam between the two vendors' clients. Each sends one request, and gives back the status and the body."""

import logging
from typing import Any, NamedTuple, Protocol

import orjson

TIMEOUT = 300
POOL_SIZE = 32


class Endpoint(NamedTuple):
    urls: list[str]
    authorization: str = ""
    ca_file: str = ""
    embedded: bool = False

    def headers(self) -> dict[str, str]:
        return {"authorization": self.authorization} if self.authorization else {}

    def tls(self) -> dict[str, Any]:
        return {"ca_certs": self.ca_file} if self.ca_file and self.urls[0].startswith("https") else {}


class NoAnswerError(Exception):
    """No host answered. The argument is the client's own account of why."""


class Client(Protocol):
    def send(
        self, method: str, path: str, params: dict[str, str], body: bytes | None, kind: str
    ) -> tuple[int, Any]: ...


class OpenSearchClient:
    def __init__(self, endpoint: Endpoint) -> None:
        from opensearchpy import JSONSerializer, Transport, client

        class QuickSerializer(JSONSerializer):
            def loads(self, s: str) -> Any:
                return orjson.loads(s)

            def dumps(self, data: Any) -> Any:
                return data

        logging.getLogger("opensearch").setLevel(logging.CRITICAL)
        self._transport: Transport = client.OpenSearch(
            endpoint.urls,
            headers=endpoint.headers(),
            serializer=QuickSerializer(),
            timeout=TIMEOUT,
            pool_maxsize=POOL_SIZE,
            max_retries=len(endpoint.urls),
            retry_on_status=(),
            **endpoint.tls(),
        ).transport

    def send(self, method: str, path: str, params: dict[str, str], body: bytes | None, kind: str) -> tuple[int, Any]:
        from opensearchpy import exceptions

        try:
            return 200, self._transport.perform_request(method, path, params, body, headers={"content-type": kind})
        except exceptions.ConnectionError as error:
            raise NoAnswerError(str(error)) from None
        except exceptions.TransportError as error:
            return int(error.status_code), error.info or error.error
        except (exceptions.SerializationError, orjson.JSONDecodeError):
            return 200, None


class ElasticsearchClient:
    def __init__(self, endpoint: Endpoint) -> None:
        from elasticsearch import Elasticsearch, serializer

        logging.getLogger("elastic_transport").setLevel(logging.CRITICAL)
        self._client = Elasticsearch(
            endpoint.urls,
            headers=endpoint.headers(),
            serializer=serializer.OrjsonSerializer(),
            request_timeout=TIMEOUT,
            connections_per_node=POOL_SIZE,
            max_retries=len(endpoint.urls),
            retry_on_status=(),
            **endpoint.tls(),
        )

    def send(self, method: str, path: str, params: dict[str, str], body: bytes | None, kind: str) -> tuple[int, Any]:
        from elasticsearch import ApiError, TransportError

        headers = {"accept": "application/json"} | ({"content-type": kind} if body else {})
        try:
            return 200, self._client.perform_request(method, path, params=params, headers=headers, body=body).body
        except ApiError as error:
            return (error.status_code, error.body) if error.status_code >= 300 else (200, None)
        except TransportError as error:
            raise NoAnswerError(repr(error)) from None
