{{- $image := required "Give image: the operator's, built as docs/command.md says." .Values.image }}
{{- $jobTemplate := include "waybill.jobTemplate" . }}
{{- $metadata := include "waybill.metadata" (list . .Release.Name .Release.Namespace) }}
{{- if $jobTemplate }}
apiVersion: v1
kind: ConfigMap
metadata:
  {{- $metadata | nindent 2 }}
data:
  job-template.yaml: {{ toJson $jobTemplate }}
---
{{- end }}
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  {{- $metadata | nindent 2 }}
  annotations: {helm.sh/resource-policy: keep}
spec:
  accessModes: [ReadWriteOnce]
  {{- with .Values.controller.storage.className }}
  storageClassName: {{ quote . }}
  {{- end }}
  resources:
    requests: {storage: {{ .Values.controller.storage.size | quote }}}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- $metadata | nindent 2 }}
spec:
  replicas: 1
  strategy: {type: Recreate}
  selector:
    matchLabels:
      {{- include "waybill.selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "waybill.selector" . | nindent 8 }}
      # The digest restarts the controller when the Jobs' template changes.
      annotations: {{ merge (dict "waybill.dev/job-template" (sha256sum $jobTemplate)) .Values.controller.podAnnotations | toJson }}
    spec:
      serviceAccountName: {{ .Release.Name | quote }}
      {{- if not .Values.jobs.enabled }}
      # An interrupted Terraform gets five minutes to save its state.
      terminationGracePeriodSeconds: 360
      {{- end }}
      {{- with .Values.imagePullSecrets }}
      imagePullSecrets:
        {{- range . }}
        - name: {{ quote . }}
        {{- end }}
      {{- end }}
      {{- range $field := list "nodeSelector" "tolerations" "affinity" }}
      {{- with get $.Values.controller $field }}
      {{ $field }}: {{ toJson . }}
      {{- end }}
      {{- end }}
      securityContext:
        runAsNonRoot: true
        runAsUser: 65534
        fsGroup: 65534
        # Otherwise each mount would open up the units' private files to the group.
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: operator
          image: {{ quote $image }}
          args:
            - --in-cluster
            - --only={{ join "," .Values.families }}
            {{- range include "waybill.namespaces" . | fromJsonArray }}
            - --namespace={{ . }}
            {{- end }}
            - --lease={{ .Release.Namespace }}/{{ .Release.Name }}
            - --work-dir=/var/lib/waybill
            - --port=8080
            {{- with .Values.selector }}
            - {{ print "--selector=" . | quote }}
            {{- end }}
            {{- if .Values.jobs.enabled }}
            - {{ print "--job-image=" (.Values.jobs.image | default $image) | quote }}
            - --max-jobs={{ int .Values.jobs.max }}
            {{- end }}
            {{- if $jobTemplate }}
            - --job-template=/config/job-template.yaml
            {{- end }}
            {{- if .Values.crossNamespace.allow }}
            - --allow-cross-namespace-refs
            {{- end }}
            {{- range .Values.controller.args }}
            - {{ quote . }}
            {{- end }}
          env:
            - {name: HOME, value: /tmp}
            {{- if not .Values.jobs.enabled }}
            # Leaves most of the memory to Terraform and its providers.
            - {name: JAVA_TOOL_OPTIONS, value: -Xmx512m}
            {{- end }}
            {{- range .Values.controller.env }}
            - {{ toJson . }}
            {{- end }}
          ports:
            - {name: metrics, containerPort: 8080}
          startupProbe:
            httpGet: {path: /healthz, port: metrics}
            periodSeconds: 5
            failureThreshold: 60
          readinessProbe:
            httpGet: {path: /readyz, port: metrics}
          livenessProbe:
            httpGet: {path: /healthz, port: metrics}
            periodSeconds: 20
            failureThreshold: 6
          {{- if .Values.controller.resources }}
          resources: {{ toJson .Values.controller.resources }}
          {{- else if .Values.jobs.enabled }}
          resources:
            requests: {cpu: 100m, memory: 512Mi}
            limits: {memory: 2Gi}
          {{- else }}
          resources:
            # No memory limit: a Terraform that is killed for passing one cannot save its state.
            requests: {cpu: 500m, memory: 2Gi}
          {{- end }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: work, mountPath: /var/lib/waybill}
            - {name: tmp, mountPath: /tmp}
            {{- if $jobTemplate }}
            - {name: config, mountPath: /config, readOnly: true}
            {{- end }}
      volumes:
        - name: work
          persistentVolumeClaim: {claimName: {{ .Release.Name | quote }}}
        - {name: tmp, emptyDir: {}}
        {{- if $jobTemplate }}
        - name: config
          configMap: {name: {{ .Release.Name | quote }}}
        {{- end }}
