package dev.waybill.terraform.internal.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.Text;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Map;

/** The JVM hands a child its arguments and environment in the locale's encoding, and Terraform reads them as UTF-8. */
public final class ChildText {
    private static final Charset ENCODING = Runtime.version().feature() == 17
            ? Charset.defaultCharset()
            : Charset.forName(System.getProperty("sun.jnu.encoding", "UTF-8"));

    private ChildText() {}

    /** Refuses text that would arrive changed. {@code what} names it, since it may be secret. */
    public static void requireIntact(String text, String what) {
        if (!Arrays.equals(text.getBytes(ENCODING), text.getBytes(UTF_8))) {
            throw new InvalidInputException(what + " has characters that this JVM would pass to Terraform in "
                    + ENCODING + ", which changes them. Start it with a UTF-8 locale, such as LANG=C.UTF-8.");
        }
    }

    /** Gives the command just these variables. One that this process has already keeps its very bytes. */
    public static void setEnvironment(ProcessBuilder command, Map<String, String> variables) {
        Map<String, String> environment = command.environment();
        environment.entrySet().removeIf(variable -> !variable.getValue().equals(variables.get(variable.getKey())));
        variables.forEach((name, value) -> {
            if (!environment.containsKey(name)) {
                requireIntact(name + value, "The environment variable " + Text.quote(name));
                environment.put(name, value);
            }
        });
    }
}
