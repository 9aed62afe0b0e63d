/* loopback.h - the socket plumbing that the example servers and their client share. */
#ifndef EXAMPLES_LOOPBACK_H
#define EXAMPLES_LOOPBACK_H

#include <err.h>
#include <netinet/in.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>

static inline struct sockaddr_in loopback_address(const char *port)
{
	char *end;
	unsigned long number = strtoul(port, &end, 10);

	if (end == port || *end || number > UINT16_MAX)
		errx(2, "'%s' is not a port; give a number from 0 to 65535", port);
	return (struct sockaddr_in){ .sin_family = AF_INET,
				     .sin_port = htons((uint16_t)number),
				     .sin_addr.s_addr = htonl(INADDR_LOOPBACK) };
}

/* Port 0 means any that is free, so this prints which it got. */
static inline int loopback_listen(const char *port)
{
	struct sockaddr_in address = loopback_address(port);
	socklen_t size = sizeof(address);
	int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);

	setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){ 1 }, sizeof(int));
	if (bind(listener, (struct sockaddr *)&address, size) != 0 ||
	    listen(listener, SOMAXCONN) != 0 ||
	    getsockname(listener, (struct sockaddr *)&address, &size) != 0)
		err(1, "cannot listen on port %s", port);
	printf("listening on http://127.0.0.1:%d/\n", ntohs(address.sin_port));
	fflush(stdout);
	return listener;
}

#endif
