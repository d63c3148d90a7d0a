package dev.waybill.tfe.internal;

import dev.waybill.core.Choice;
import dev.waybill.core.Secret;
import dev.waybill.core.WaybillException;
import dev.waybill.tfe.Api;
import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.NotFoundException;
import dev.waybill.tfe.WaitTimeoutException;
import dev.waybill.tfe.configurations.ConfigurationArchive;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** The API's way of taking files: an object is created, and hands out a signed URL to put them at. */
public final class Uploads {
    /** How long the server is given to read what was uploaded. */
    public static final Duration PROCESSING = Duration.ofMinutes(5);

    /** How long an object may take to show that it has its file. */
    private static final Duration ARRIVAL = Duration.ofMinutes(1);

    private Uploads() {}

    /**
     * Packs before it creates, so that an archive which is refused leaves nothing on the server. Only the object's
     * status tells whether the files arrived.
     */
    public static <T extends ApiObject> T send(
            Api api, ConfigurationArchive archive, Supplier<T> create, Function<T, Optional<Secret>> url) {
        try (ScratchFile packed = new ScratchFile()) {
            archive.writeTo(packed.path());
            T created = create.get();
            Optional<Secret> target = url.apply(created);
            try {
                send(api, created, target, packed.path());
            } catch (NotFoundException spent) {
                // The URL takes one upload, so it is gone if an attempt whose reply was lost got through.
                if (!spent.mayHaveTakenEffect()) {
                    throw spent;
                }
            }
            return created;
        }
    }

    /** Sends a file. If the URL turns out to be spent after a reply was lost, the server is asked whether it arrived. */
    public static void send(Api api, ApiObject owner, Optional<Secret> url, Path file, Supplier<Boolean> hasArrived) {
        try {
            send(api, owner, url, file);
        } catch (NotFoundException spent) {
            if (!spent.mayHaveTakenEffect()) {
                throw spent;
            }
            try {
                new Polling(api, ARRIVAL).until("the upload to " + owner, hasArrived, arrived -> arrived);
            } catch (WaitTimeoutException never) {
                throw spent;
            }
        }
    }

    private static void send(Api api, ApiObject owner, Optional<Secret> url, Path file) {
        Secret target = url.orElseThrow(() -> new WaybillException(
                owner + " came with no upload URL. Check that it takes uploads, and not files from a repository."));
        api.signed("PUT", target).upload(file).send();
    }

    /** The failure of something that the server worked on in the background, in the server's words if it gave any. */
    public static WaybillException rejected(String subject, Choice status, Optional<String> words, String remedy) {
        return new WaybillException(
                subject + " is " + status + words.map(text -> ": " + text).orElse("") + ". " + remedy + ".");
    }
}
