package dev.waybill.examples.promises;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.Json;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Disk;
import dev.waybill.terraform.UnitException;
import dev.waybill.tfe.ResponseException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.ConsoleHandler;
import java.util.logging.Level;
import java.util.logging.Logger;

/** The program that plays each {@link Scene} that its input names. It prints all that an application might, and lists what was planted. */
final class Stage {
    static final String PLANTED = "planted.json";
    static final String STORED = "stored";

    /** The scenes' own servers log each address that they are asked for. */
    private static final Logger SERVER_LOG = Logger.getLogger("com.sun.net.httpserver");

    private final Path root;
    private final Map<String, String> placesBySecret = new ConcurrentHashMap<>();

    private Stage(Path root) {
        this.root = root;
    }

    public static void main(String[] arguments) {
        ConsoleHandler everything = new ConsoleHandler();
        everything.setLevel(Level.ALL);
        Logger.getLogger("").addHandler(everything);
        Logger.getLogger("").setLevel(Level.ALL);
        SERVER_LOG.setLevel(Level.INFO);

        BufferedReader cues = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        try {
            for (String cue = cues.readLine(); cue != null; cue = cues.readLine()) {
                play(Json.parse(cue));
            }
        } catch (Exception | AssertionError failure) {
            failure.printStackTrace(System.out);
        } finally {
            // A scene that failed may have left threads behind.
            Runtime.getRuntime().halt(1);
        }
    }

    private static void play(Value cue) throws Exception {
        cue.get("properties").asStringMap().forEach(System::setProperty);
        Stage stage = new Stage(Path.of(cue.get("root").asString()));
        Files.createDirectories(stage.stored());
        Class.forName(cue.get("scene").asString())
                .asSubclass(Scene.class)
                .getDeclaredConstructor()
                .newInstance()
                .play(stage);
        Disk.writeAtomically(
                stage.root.resolve(PLANTED),
                Value.of(stage.placesBySecret).toJson().getBytes(UTF_8));
    }

    /** A new secret. Only its random part is looked for, so escaping its punctuation does not hide it. */
    Secret plant(String place) {
        String distinct = "s" + UUID.randomUUID().toString().replace("-", "").substring(0, 20);
        watch(place, distinct);
        return Secret.of(distinct + "+/=");
    }

    /** A new private key, as PEM. */
    Secret plantKey(String place) throws GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
        generator.initialize(2048);
        String body = Base64.getMimeEncoder(64, new byte[] {'\n'})
                .encodeToString(generator.generateKeyPair().getPrivate().getEncoded());
        return watchKey(place, Secret.of("-----BEGIN PRIVATE KEY-----\n" + body + "\n-----END PRIVATE KEY-----\n"));
    }

    /** Watches the last full line of a PEM text, which is past the key's public half. */
    Secret watchKey(String place, Secret pem) {
        List<String> lines =
                pem.reveal().lines().filter(line -> line.length() >= 64).toList();
        watch(place, lines.get(lines.size() - 1));
        return pem;
    }

    /** Watches a secret that was made elsewhere, as by a server. */
    void watch(String place, String secret) {
        placesBySecret.put(secret, place);
    }

    /** Prints an object, as a log statement would. */
    <T> T show(T object) {
        System.out.println(object);
        return object;
    }

    /** Prints the failure with its causes and stack traces. The action must fail, and in the expected way. */
    void fails(String expected, Runnable action) {
        try {
            action.run();
        } catch (WaybillException failure) {
            failure.printStackTrace(System.out);
            if (failure instanceof ResponseException refusal) {
                show(refusal.errors());
            }
            if (failure instanceof UnitException unit) {
                show(unit.diagnostics());
            }
            if (!String.valueOf(failure.getMessage()).contains(expected)) {
                throw new AssertionError("Expected a failure that says " + expected, failure);
            }
            return;
        }
        throw new AssertionError("Expected a failure that says " + expected);
    }

    /** Where the library keeps its files, which are searched too. */
    Path stored() {
        return root.resolve(STORED);
    }

    /** A place for files whose job is to hold secrets. */
    Path vault() {
        try {
            return Files.createTempDirectory(root, "vault");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
