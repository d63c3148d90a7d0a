package dev.waybill.testkit.internal.tfe.model;

import dev.waybill.testkit.internal.tfe.frame.Refusal;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Every resource on the server, the lock that guards them, and the threads that work on them. */
public final class World {
    private static final Logger LOG = LoggerFactory.getLogger(World.class);
    private static final String BASE58 = "123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz";

    public final Settings settings;
    public final URI address;
    public final Timeline timeline;
    public final ExecutorService workers = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "fake-tfe");
        thread.setDaemon(true);
        return thread;
    });

    /** The owner of organizations and users. */
    public final Resource root = new Resource("root", "root");

    private final ReentrantLock lock = new ReentrantLock();
    private final Map<String, Resource> resources = new HashMap<>();
    private final Random random = new Random();
    private @Nullable String chosenId;

    public World(Settings settings, URI address) {
        this.settings = settings;
        this.address = address;
        this.timeline = new Timeline(settings.clock());
        // Requests bring the timeline up to date themselves; this is for Terraform and webhooks when none comes.
        repeat(Duration.ofMillis(50), () -> update(() -> {}));
    }

    /** Does the work under the lock, once everything that is due has happened. */
    public <T> T locked(Supplier<T> work) {
        lock.lock();
        try {
            timeline.catchUp();
            return work.get();
        } finally {
            lock.unlock();
        }
    }

    public void update(Runnable work) {
        locked(() -> {
            work.run();
            return true;
        });
    }

    /** Lets other requests in while a handler does something slow. */
    public <T> T unlocked(Supplier<T> work) {
        lock.unlock();
        try {
            return work.get();
        } finally {
            lock.lock();
        }
    }

    public void afterStep(Runnable action) {
        timeline.after(settings.stepTime(), action);
    }

    /** Runs on another thread, without the lock; not at all if the server is closing. */
    public void inBackground(Runnable work) {
        try {
            workers.execute(work);
        } catch (RejectedExecutionException e) {
            LOG.debug("FakeTfe is closing and starts no more work", e);
        }
    }

    /** Repeats on real time, without the lock, until the server closes. */
    public void repeat(Duration interval, Runnable work) {
        inBackground(() -> {
            try {
                while (!workers.isShutdown()) {
                    TimeUnit.NANOSECONDS.sleep(interval.toNanos());
                    try {
                        work.run();
                    } catch (RuntimeException e) {
                        LOG.warn("FakeTfe will try again: {}", e.toString());
                    }
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
    }

    /** The next id with the same prefix will be this one. */
    public void chooseId(@Nullable String id) {
        chosenId = id;
    }

    public String newId(String prefix) {
        String chosen = chosenId;
        if (chosen != null && chosen.startsWith(prefix + "-")) {
            chosenId = null;
            return chosen;
        }
        return prefix + "-" + randomText(16);
    }

    public String randomText(int length) {
        StringBuilder text = new StringBuilder(length);
        for (int i = 0; i < length; i++) {
            text.append(BASE58.charAt(random.nextInt(BASE58.length())));
        }
        return text.toString();
    }

    public Resource add(Resource owner, String type, String prefix) {
        return add(owner, new Resource(type, newId(prefix)));
    }

    public <R extends Resource> R add(Resource owner, R resource) {
        if (resources.putIfAbsent(resource.type + "/" + resource.id(), resource) != null) {
            throw Refusal.invalid("id", "has already been taken");
        }
        resource.attachTo(owner);
        return resource;
    }

    public Optional<Resource> find(String type, String id) {
        return Optional.ofNullable(resources.get(type + "/" + id));
    }

    public Resource get(String type, String id) {
        return find(type, id).orElseThrow(Refusal::notFound);
    }

    /** For organizations, whose id is their name. */
    public void changeId(Resource resource, String id) {
        resources.remove(resource.type + "/" + resource.id());
        resource.changeId(id);
        resources.put(resource.type + "/" + id, resource);
    }

    /** Deletes a resource with all that it owns. Relationships to them vanish. */
    public void remove(Resource resource) {
        if (resource.isDeleted()) {
            return;
        }
        resources.remove(resource.type + "/" + resource.id());
        resource.detach();
        resource.allChildren().forEach(this::remove);
    }

    /** Ties a resource's life to one that does not own it. */
    public void removeWith(Resource other, Resource resource) {
        other.onDelete(() -> remove(resource));
    }

    public void close() {
        workers.shutdownNow();
        try {
            if (!workers.awaitTermination(30, TimeUnit.SECONDS)) {
                LOG.warn("FakeTfe closed while one of its threads was still busy");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
