package dev.waybill.tfe;

import java.util.ArrayList;
import java.util.List;
import org.slf4j.ILoggerFactory;
import org.slf4j.Marker;
import org.slf4j.event.Level;
import org.slf4j.helpers.LegacyAbstractLogger;
import org.slf4j.helpers.MessageFormatter;
import org.slf4j.helpers.NOP_FallbackServiceProvider;

/** Keeps each thread's log at every level, so that tests can see what a debug log would hold. */
public final class RecordingLogProvider extends NOP_FallbackServiceProvider {
    private static final ThreadLocal<List<String>> LINES = ThreadLocal.withInitial(ArrayList::new);

    static List<String> linesOfThisThread() {
        return List.copyOf(LINES.get());
    }

    @Override
    public ILoggerFactory getLoggerFactory() {
        return name -> name.startsWith("dev.waybill.tfe")
                ? new Recorder()
                : super.getLoggerFactory().getLogger(name);
    }

    private static final class Recorder extends LegacyAbstractLogger {
        private static final long serialVersionUID = 1L;

        @Override
        protected void handleNormalizedLoggingCall(
                Level level, Marker marker, String pattern, Object[] arguments, Throwable thrown) {
            LINES.get().add(MessageFormatter.basicArrayFormat(pattern, arguments) + " " + thrown);
        }

        @Override
        protected String getFullyQualifiedCallerName() {
            return Recorder.class.getName();
        }

        @Override
        public boolean isTraceEnabled() {
            return true;
        }

        @Override
        public boolean isDebugEnabled() {
            return true;
        }

        @Override
        public boolean isInfoEnabled() {
            return true;
        }

        @Override
        public boolean isWarnEnabled() {
            return true;
        }

        @Override
        public boolean isErrorEnabled() {
            return true;
        }
    }
}
