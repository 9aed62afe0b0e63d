/* clients.c - holds connections to their deadlines and their number. */
#include "perfd/http/clients.h"

#include "common/clock.h"
#include "perfd/base/instruments.h"
#include "perfd/base/memory.h"
#include "perfd/http/body.h"

#include <pthread.h>
#include <sys/param.h>
#include <sys/socket.h>

/* While unsent answers take more memory than this, a client gets only so long to take its own. */
#define MOST_UNSENT_BYTES ((size_t)256 << 20)
#define HURRIED_NS NS_PER_SECOND

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static TAILQ_HEAD(, client) clients = TAILQ_HEAD_INITIALIZER(clients);

/* Its thread then sees the end of the stream, and closes the connection. */
static void drop(struct client *client)
{
	client->is_dropped = true;
	shutdown(client->socket, SHUT_RDWR);
	perfdata_inc(dropped_clients);
}

static bool gives_way_before(const struct client *client, const struct client *other)
{
	return client->phase != other->phase ? client->phase < other->phase
					     : client->since_ns < other->since_ns;
}

struct client *client_arrive(int socket, size_t most)
{
	struct client *newcomer = allocate(1, sizeof(*newcomer));
	struct client *victim = NULL;
	struct client *client;
	size_t count = 0;

	newcomer->socket = socket;
	newcomer->since_ns = monotonic_ns();
	pthread_mutex_lock(&lock);
	TAILQ_FOREACH(client, &clients, link)
	{
		if (client->is_dropped)
			continue;
		count++;
		if (!victim || gives_way_before(client, victim))
			victim = client;
	}
	if (victim && count >= most)
		drop(victim);
	TAILQ_INSERT_TAIL(&clients, newcomer, link);
	pthread_mutex_unlock(&lock);
	return newcomer;
}

void client_enter(struct client *client, enum client_phase phase)
{
	pthread_mutex_lock(&lock);
	client->phase = phase;
	client->since_ns = monotonic_ns();
	pthread_mutex_unlock(&lock);
}

void client_leave(struct client *client)
{
	pthread_mutex_lock(&lock);
	TAILQ_REMOVE(&clients, client, link);
	pthread_mutex_unlock(&lock);
	free(client);
}

uint64_t clients_enforce(uint64_t timeout_ns)
{
	uint64_t receiving_ns =
		bodies_size() > MOST_UNSENT_BYTES ? MIN(HURRIED_NS, timeout_ns) : timeout_ns;
	uint64_t now = monotonic_ns();
	uint64_t due_ns = now + receiving_ns; /* for one that has yet to arrive */
	struct client *client;

	pthread_mutex_lock(&lock);
	TAILQ_FOREACH(client, &clients, link)
	{
		uint64_t deadline_ns = client->since_ns +
				       (client->phase == CLIENT_ASKING ? timeout_ns : receiving_ns);

		if (client->is_dropped || client->phase == CLIENT_WAITING)
			continue;
		if (deadline_ns <= now)
			drop(client);
		else
			due_ns = MIN(due_ns, deadline_ns);
	}
	pthread_mutex_unlock(&lock);
	return due_ns;
}

void clients_drop_all(void)
{
	struct client *client;

	pthread_mutex_lock(&lock);
	TAILQ_FOREACH(client, &clients, link)
	drop(client);
	pthread_mutex_unlock(&lock);
}
