package dev.waybill.gitstate;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.core.Sleeper;
import dev.waybill.core.Source;
import dev.waybill.core.internal.Text;
import dev.waybill.core.internal.TreeView;
import dev.waybill.gitstate.internal.bucket.Bucket;
import dev.waybill.gitstate.internal.bucket.BucketBackend;
import dev.waybill.gitstate.internal.bucket.BucketConnection;
import dev.waybill.gitstate.internal.bucket.BucketSource;
import dev.waybill.gitstate.internal.dispatch.Store;
import dev.waybill.gitstate.internal.dispatch.StoreOperations;
import dev.waybill.gitstate.internal.store.StoreQueue;
import dev.waybill.gitstate.internal.transport.HttpAddresses;
import dev.waybill.scheduling.WorkId;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.S3Client;

/**
 * A bucket of S3 or its kin that holds placements in Kratix's layout. Give it to a {@link Dispatcher}. It needs {@code
 * software.amazon.awssdk:s3} on the class path.
 *
 * <pre>{@code
 * try (BucketStateStore store = BucketStateStore.builder("platform").path("fleet").region("eu-west-1").build()) {
 *     Dispatcher.builder().scheduler(scheduler).store(store).build().deliver(work);
 * }
 * }</pre>
 *
 * <p>Thread-safe. Other processes may write there too. A change is decided by one conditional write, and if its writer
 * dies the next one completes it. Meanwhile an agent that reads the bucket can see some of its files and not others.
 * A bucket has no commits, so no result names one, and paths are whole keys.
 *
 * <p>Every call may throw {@link GitException}. None that returns normally has failed to land.
 *
 * @since 0.2
 */
public final class BucketStateStore extends StateStore {
    private final Bucket bucket;
    private final StoreQueue queue;
    private final BucketSource files;
    private final StoreOperations operations;

    private BucketStateStore(Builder builder) {
        bucket = new Bucket(
                builder.bucket,
                new BucketConnection(builder.client, builder.endpoint, builder.region, builder.dualStack, builder.key),
                !builder.singleWriter,
                builder.timeout);
        BucketBackend backend =
                new BucketBackend(bucket, builder.path, builder.clock, builder.sleeper, builder.maxRetries + 1);
        files = backend.source();
        queue = new StoreQueue(bucket.toString(), backend, builder.timeout, builder.queueCapacity);
        operations = new StoreOperations(Store.inBucket(this, bucket.toString(), builder.path, queue));
    }

    /** Starts a store for the bucket of this name, which must exist. */
    public static Builder builder(String bucket) {
        SameRelease.require();
        return new Builder(bucket);
    }

    /** {@inheritDoc} This reads the whole record, with a request for each of its objects. */
    @Override
    public List<StoredPlacement> placements() {
        return operations.placements();
    }

    @Override
    public List<StoredPlacement> placements(WorkId work) {
        return operations.placements(work);
    }

    /** {@inheritDoc} This reads every delivered object. A bucket keeps no history, so to undo drift, deliver again. */
    @Override
    public List<Drift> drift() {
        return operations.drift();
    }

    /** {@inheritDoc} It has every object below the store's path but the record, and never half a change. */
    @Override
    public Source source() {
        return files;
    }

    /** {@inheritDoc} A client that the caller gave stays open. */
    @Override
    public void close() {
        queue.close();
        bucket.close();
    }

    /**
     * The bucket, with the path and the endpoint if there are any. A flow's checkpoint names the store by this text,
     * so its form never changes.
     */
    @Override
    public String toString() {
        return inner().toString();
    }

    @Override
    String checkOut(Function<TreeView, TreeView.Part> choice, Source.Target target) {
        return files.checkOut(choice, target);
    }

    @Override
    Store inner() {
        return operations.store();
    }

    /** Describes a store. Each setter throws {@link InvalidInputException} for a bad value. Not thread-safe. */
    public static final class Builder {
        private static final Pattern BUCKET_NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{1,253}[A-Za-z0-9]");

        private final String bucket;
        private String path = "";
        private @Nullable S3Client client;
        private @Nullable URI endpoint;
        private @Nullable String region;
        private boolean dualStack;
        private @Nullable Supplier<BucketConnection.AccessKey> key;
        private boolean singleWriter;
        private Duration timeout = Duration.ofMinutes(5);
        private int maxRetries = 4;
        private int queueCapacity = 4096;
        private Clock clock = Clock.systemUTC();
        private Sleeper sleeper = Sleeper.system();

        private Builder(String bucket) {
            if (!BUCKET_NAME.matcher(bucket).matches()) {
                throw new InvalidInputException(
                        "A bucket's name has 3 to 255 letters, digits, dots, hyphens and underscores."
                                + " Give it without s3:// and without a path.");
            }
            this.bucket = bucket;
        }

        /** The prefix of every destination and the record. The bucket's top by default. */
        public Builder path(String path) {
            this.path = checkedPath(path);
            return this;
        }

        /** The server, such as {@code https://minio.example.com:9000}. By default the AWS SDK chooses. */
        public Builder endpoint(URI endpoint) {
            if (!HttpAddresses.isBase(endpoint)) {
                throw new InvalidInputException(
                        "A bucket's endpoint must be an http or https address with a host, and with no credentials or query.");
            }
            this.endpoint = endpoint;
            return this;
        }

        /** The bucket's region. By default the AWS SDK chooses or, with an endpoint, it is {@code AWS_REGION} or else {@code us-east-1}. */
        public Builder region(String region) {
            if (!region.matches("[\\w-]+")) {
                throw new InvalidInputException(Text.quote(region) + " is not a region. Give one such as eu-west-1.");
            }
            this.region = region;
            return this;
        }

        /** An access key. By default the AWS SDK looks in the environment, in profiles and for a role. */
        public Builder credentials(String accessKeyId, Secret secretAccessKey) {
            return fixed(new BucketConnection.AccessKey(accessKeyId, secretAccessKey, null));
        }

        /** A temporary access key. */
        public Builder credentials(String accessKeyId, Secret secretAccessKey, Secret sessionToken) {
            return fixed(
                    new BucketConnection.AccessKey(accessKeyId, secretAccessKey, Objects.requireNonNull(sessionToken)));
        }

        private Builder fixed(BucketConnection.AccessKey accessKey) {
            if (accessKey.id().isBlank() || accessKey.secret().reveal().isBlank()) {
                throw new InvalidInputException("An access key needs an id and a secret. Give both.");
            }
            return rotating(() -> accessKey);
        }

        Builder rotating(Supplier<BucketConnection.AccessKey> accessKey) {
            this.key = accessKey;
            return this;
        }

        Builder dualStack(boolean dualStack) {
            this.dualStack = dualStack;
            return this;
        }

        /** A client of your own, for a proxy or a private authority. It replaces the endpoint, region and credentials here. */
        @SuppressWarnings("exports") // The AWS SDK is optional, so a caller of this requires it too.
        public Builder client(S3Client client) {
            this.client = Objects.requireNonNull(client);
            return this;
        }

        /**
         * Declares that no other store object, in any process, writes to this path. Writes then carry no conditions, so a
         * server that lacks them is accepted. With a second writer, files can be lost.
         */
        public Builder singleWriter(boolean singleWriter) {
            this.singleWriter = singleWriter;
            return this;
        }

        /** How long one call may take, with its time in the queue and all its attempts. Five minutes by default. */
        public Builder timeout(Duration timeout) {
            this.timeout = checkedTimeout(timeout);
            return this;
        }

        /** How often a call is repeated while the server is unreachable or overloaded; 4 by default. A lost race does not count. */
        public Builder maxRetries(int maxRetries) {
            this.maxRetries = checkedRetries(maxRetries);
            return this;
        }

        /** How many calls may be unfinished; 4,096 by default. Past it, blocking calls wait and asynchronous ones fail. */
        public Builder queueCapacity(int queueCapacity) {
            this.queueCapacity = checkedCapacity(queueCapacity);
            return this;
        }

        /** Tells a slow writer when to check that no other has taken over its change. It need not agree with theirs. */
        public Builder clock(Clock clock) {
            this.clock = Objects.requireNonNull(clock);
            return this;
        }

        /** Makes the pauses between attempts, and those for another writer's change. */
        public Builder sleeper(Sleeper sleeper) {
            this.sleeper = Objects.requireNonNull(sleeper);
            return this;
        }

        /**
         * Makes the store, which contacts no bucket until the first call. The builder stays usable.
         *
         * @throws GitException with the reason {@code CONFIGURATION} if the AWS SDK is missing, or finds no region
         */
        public BucketStateStore build() {
            try {
                return new BucketStateStore(this);
            } catch (NoClassDefFoundError e) {
                throw new GitException(
                        GitException.Reason.CONFIGURATION,
                        "A bucket needs the AWS SDK. Add the artifact software.amazon.awssdk:s3.",
                        e);
            }
        }
    }
}
