/* address.c - where perfd listens, to and from text. */
#include "perfd/config/address.h"

#include <arpa/inet.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/characters.h"

#define UNIX_PREFIX "unix:"

static bool parse_path(const char *path, struct address *address)
{
	size_t length = strlen(path);

	if (length == 0 || length >= sizeof(address->local.sun_path))
		return false;
	address->local.sun_family = AF_UNIX;
	memcpy(address->local.sun_path, path, length);
	address->length = sizeof(address->local);
	return true;
}

static bool parse_host(const char *text, size_t length, in_port_t port, struct address *address)
{
	char host[INET6_ADDRSTRLEN + 2] = "";

	if (length >= sizeof(host))
		return false;
	memcpy(host, text, length);
	if (length > 2 && host[0] == '[' && host[length - 1] == ']') {
		host[length - 1] = '\0';
		address->ipv6.sin6_family = AF_INET6;
		address->ipv6.sin6_port = htons(port);
		address->length = sizeof(address->ipv6);
		return inet_pton(AF_INET6, host + 1, &address->ipv6.sin6_addr) == 1;
	}

	const char *number = strcasecmp(host, "localhost") == 0 ? "127.0.0.1" : host;

	address->ipv4.sin_family = AF_INET;
	address->ipv4.sin_port = htons(port);
	address->length = sizeof(address->ipv4);
	return length == 0 || inet_pton(AF_INET, number, &address->ipv4.sin_addr) == 1;
}

static bool parse_host_and_port(const char *text, struct address *address)
{
	const char *colon = strrchr(text, ':');

	if (!colon || !is_digits(colon + 1))
		return false;

	unsigned long port = strtoul(colon + 1, NULL, 10);

	return port <= UINT16_MAX &&
	       parse_host(text, (size_t)(colon - text), (in_port_t)port, address);
}

bool address_parse(const char *text, struct address *address)
{
	memset(address, 0, sizeof(*address));
	if (strncmp(text, UNIX_PREFIX, strlen(UNIX_PREFIX)) == 0)
		return parse_path(text + strlen(UNIX_PREFIX), address);
	return text[0] == '/' ? parse_path(text, address) : parse_host_and_port(text, address);
}

bool address_parse_host(const char *text, struct address *address)
{
	memset(address, 0, sizeof(*address));
	return parse_host_and_port(text, address) || parse_host(text, strlen(text), 0, address);
}

struct address_text address_format(const struct address *address)
{
	struct address_text result;
	char host[INET6_ADDRSTRLEN];

	if (address->any.sa_family == AF_UNIX)
		snprintf(result.text, sizeof(result.text), UNIX_PREFIX "%s",
			 address->local.sun_path);
	else if (address->any.sa_family == AF_INET6)
		snprintf(result.text, sizeof(result.text), "[%s]:%u",
			 inet_ntop(AF_INET6, &address->ipv6.sin6_addr, host, sizeof(host)),
			 ntohs(address->ipv6.sin6_port));
	else
		snprintf(result.text, sizeof(result.text), "%s:%u",
			 inet_ntop(AF_INET, &address->ipv4.sin_addr, host, sizeof(host)),
			 ntohs(address->ipv4.sin_port));
	return result;
}

bool address_equals(const struct address *left, const struct address *right)
{
	return memcmp(left->bytes, right->bytes, sizeof(left->bytes)) == 0;
}

bool address_is_loopback(const struct address *address)
{
	if (address->any.sa_family == AF_INET)
		return ntohl(address->ipv4.sin_addr.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;

	const struct in6_addr *host = &address->ipv6.sin6_addr;

	return address->any.sa_family == AF_INET6 &&
	       (IN6_IS_ADDR_LOOPBACK(host) ||
		(IN6_IS_ADDR_V4MAPPED(host) && host->s6_addr[12] == IN_LOOPBACKNET));
}
