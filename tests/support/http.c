/* http.c - a client for servers that a test started on 127.0.0.1. */
#include "tests/support/http.h"

#include "tests/support/files.h"
#include "tests/support/wait.h"

#include <netinet/in.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <unistd.h>

static struct sockaddr_in loopback(int port)
{
	return (struct sockaddr_in){ .sin_family = AF_INET,
				     .sin_port = htons((uint16_t)port),
				     .sin_addr.s_addr = htonl(INADDR_LOOPBACK) };
}

int loopback_connect(int port)
{
	struct sockaddr_in address = loopback(port);
	struct timeval patience = { .tv_sec = PATIENCE_SECONDS };
	int connection = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);

	setsockopt(connection, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof(patience));
	if (connect(connection, (struct sockaddr *)&address, sizeof(address)) == 0)
		return connection;
	close(connection);
	return -1;
}

static void close_socket(void *socket)
{
	close(*(int *)socket);
}

int loopback_reserve_port(struct sandbox *box)
{
	struct sockaddr_in address = loopback(0);
	socklen_t size = sizeof(address);
	int *holder = sandbox_allocate(box, sizeof(*holder));
	const int on = 1;

	*holder = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
	sandbox_own(box, holder, close_socket);
	assert_int_equal(setsockopt(*holder, SOL_SOCKET, SO_REUSEADDR, &on, sizeof(on)), 0);
	assert_int_equal(bind(*holder, (struct sockaddr *)&address, size), 0);
	assert_int_equal(getsockname(*holder, (struct sockaddr *)&address, &size), 0);
	return ntohs(address.sin_port);
}

char *http_reply_header(struct sandbox *box, struct http_reply reply, const char *name)
{
	const char *value = strcasestr(reply.headers, sandbox_format(box, "\r\n%s:", name));

	if (!value)
		return NULL;
	value += strlen("\r\n:") + strlen(name);
	value += strspn(value, " ");
	return sandbox_format(box, "%.*s", (int)strcspn(value, "\r"), value);
}

static void join_chunks(struct http_reply *reply)
{
	const char *end = reply->body + reply->body_size;
	char *at = reply->body;
	size_t size;

	reply->body_size = 0;
	while (at < end && (size = strtoul(at, &at, 16)) > 0) {
		if (size + 4 > (size_t)(end - at))
			fail_because("the reply ends within a chunk");
		memmove(reply->body + reply->body_size, at + 2, size);
		reply->body_size += size;
		at += size + 4;
	}
	reply->body[reply->body_size] = '\0';
}

struct http_reply http_read_reply(struct sandbox *box, int connection)
{
	size_t size;
	char *text = read_descriptor(box, connection, &size);
	char *gap = strstr(text, "\r\n\r\n");

	if (!gap)
		return (struct http_reply){ .headers = text, .body = text + size };
	*gap = '\0';

	struct http_reply reply = { .status = (int)strtol(text + strcspn(text, " "), NULL, 10),
				    .headers = text,
				    .body = gap + 4,
				    .body_size = size - (size_t)(gap + 4 - text) };

	if (http_reply_header(box, reply, "Transfer-Encoding"))
		join_chunks(&reply);
	return reply;
}

struct http_reply http_send(struct sandbox *box, int port, const char *method, const char *path,
			    const char *headers)
{
	int connection = loopback_connect(port);
	bool has_host = headers && strcasestr(headers, "Host:");

	if (connection < 0)
		fail_because("nothing listens on port %d", port);
	dprintf(connection, "%s %s HTTP/1.1\r\n%s%sConnection: close\r\n\r\n", method, path,
		has_host ? "" : sandbox_format(box, "Host: 127.0.0.1:%d\r\n", port),
		headers ? headers : "");

	struct http_reply reply = http_read_reply(box, connection);

	close(connection);
	return reply;
}

struct http_reply http_get(struct sandbox *box, int port, const char *path)
{
	return http_send(box, port, "GET", path, NULL);
}
